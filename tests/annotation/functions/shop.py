"""A small project with a draft, and short-cuts to act on its functions by name."""

from tests.annotation.cast import draft, import_rows
from tests.annotation.drafter import row

REQUIREMENTS = (
    "A clerk can create a customer, with name and address.",
    "A clerk can search customers.",
    "A client can place an order.",
    "A clerk can add an order line to the order.",
    "The system reads the credit rating from the finance system.",
    "A manager can print the sales report.",
)


def shop_rows(project):
    """The functions and the perhaps of its draft."""
    sales, customers = ("Sales",), ("Customers",)
    functions = [
        row(project, "ILF", "customer", aliases=["customers"], fields=("name",), module=customers),
        row(project, "ILF", "client", at=2, module=sales),
        row(project, "ILF", "order", at=2, module=sales),
        row(project, "ILF", "order line", at=3, module=sales),
        row(project, "EIF", "credit rating", at=4, owner="finance system"),
        row(project, "EI", "Create customer", uses=["customer!"], module=customers),
        row(project, "EQ", "Search customers", at=1, uses=["customer"], module=customers),
        row(project, "EI", "Place order", at=2, uses=["order!", "client"], module=sales),
        row(project, "EI", "Add order line", at=3, uses=["order line!"], module=sales),
    ]
    perhaps = [
        row(project, "ILF", "sales report", at=5, confidence=0.2),
        row(project, "EO", "Print sales report", at=5, confidence=0.3),
    ]
    return functions, perhaps


def open_shop(api):
    import_rows(api.project, *REQUIREMENTS)
    functions, perhaps = shop_rows(api.project)
    draft(api.project, *functions, perhaps=perhaps)
    return Hands(api)


class Hands:
    """One person's actions on a project's functions."""

    def __init__(self, api):
        self.api = api
        self.project = api.project

    def functions(self, show="all"):
        return {
            each["name"]: each for each in self.api.ok("get", "functions", show=show, limit=999)
        }

    def __getitem__(self, name):
        return self.functions()[name]

    def ids(self, *names):
        functions = self.functions()
        return [functions[name]["id"] for name in names]

    def counted(self):
        return set(self.functions("counted"))

    def size(self):
        return self.api.ok("get", "count")["totals"]["unadjusted"]

    def names(self, file):
        return {name["text"]: name["role"] for name in self[file]["names"]}

    def uses(self, transaction):
        names = {each["id"]: name for name, each in self.functions().items()}
        return {names[use["file"]]: use["writes"] for use in self[transaction]["uses"]}

    def judge(self, verdict, *names, **more):
        ids = self.ids(*names)
        return self.api.ok("post", "functions/verdicts", functions=ids, verdict=verdict, **more)

    def confirm(self, *names):
        return self.judge("confirmed", *names)

    def reject(self, *names, **more):
        return self.judge("rejected", *names, **{"reason": "not-data", **more})

    def confirm_all(self):
        return self.api.ok("post", "functions/verdicts", all_open="all", verdict="confirmed")

    def merge(self, name, into, **more):
        source, target = self.ids(name, into)
        return self.api.ok("post", "functions/merges", functions=[source], into=target, **more)

    def edit(self, *names, **changes):
        return self.api.ok("post", "functions/edits", functions=self.ids(*names), **changes)

    def add(self, kind, name, **more):
        return self.api.ok("post", "functions", name=name, kind=kind, **more)

    def move(self, name, to=None, **more):
        chosen = [self.project.names.get(text=name).pk]
        return self.api.ok("post", "names/moves", names=chosen, to=to and self[to]["id"], **more)

    def decide(self, decision, *names, **more):
        ids = self.ids(*names)
        return self.api.ok("post", "functions/decisions", functions=ids, decision=decision, **more)

    def undo(self, step):
        return self.api.ok("post", f"steps/{step['id']}/undo")
