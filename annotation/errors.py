"""Why a service said no. Pages and the API show the message as it is."""


class Refused(Exception):
    status = 400
    code = "refused"


class Forbidden(Refused):
    status = 403
    code = "forbidden"


class Gone(Refused):
    """The project has no such row, perhaps because a draft or a new version has replaced it."""

    status = 404
    code = "not_found"


class Conflict(Refused):
    """Someone else changed it first."""

    status = 409
    code = "conflict"


class Question(Conflict):
    """The action would also change something else that a person said. `anyway` answers yes."""

    code = "question"
