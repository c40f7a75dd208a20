"""Says why a function has its type, from what the count knows of the files that are used."""

from counting.functions import Change, Function, Kind
from counting.report.content import Report
from counting.report.wording import listed, some_of
from extraction.messages import gettext as _

MOST_WRITERS = 3


class Reasons:
    """Gives one sentence for each function of a report, by the function's position."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._writers: dict[str, list[str]] = {}
        for position, function in enumerate(report.count.functions):
            for file in report.grounds(position).writes:
                self._writers.setdefault(file, []).append(function.name)

    def of(self, position: int) -> str:
        function = self._report.count.functions[position]
        if function.change is Change.UNCHANGED:
            return _("The application already has it, and this project does not change it.")
        if function.kind.is_data:
            return self._of_file(function)
        if function.kind is Kind.EQ:
            return _("It presents stored data, and derives nothing.")
        if function.kind is Kind.EO:
            return _("It presents or sends data that it calculates, derives or updates.")
        if writes := self._report.grounds(position).writes:
            return _("It takes data in to maintain: %(files)s.") % {"files": listed(writes)}
        return _("It takes data in to maintain a file or to change what the application does.")

    def _of_file(self, function: Function) -> str:
        if function.kind is Kind.EIF and function.owner:
            return _("It is only read here; %(owner)s maintains it.") % {"owner": function.owner}
        if function.kind is Kind.EIF:
            return _("It is only read here; another application maintains it.")
        if writers := self._writers.get(function.name):
            names = some_of(writers, MOST_WRITERS)
            return _("Business data that is maintained here, by: %(names)s.") % {"names": names}
        return _("Business data that is kept within the boundary.")
