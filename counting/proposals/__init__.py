"""From the data functions found in requirements to the rows that an expert reviews."""

from counting.proposals.crud import CrudRow, crud_matrix
from counting.proposals.data_functions import DataProposal, propose_data_functions
from counting.proposals.mentions import Mention, find_mentions
from counting.proposals.transactions import Flag, Steps, TransactionProposal, propose_transactions

__all__ = [
    "CrudRow",
    "DataProposal",
    "Flag",
    "Mention",
    "Steps",
    "TransactionProposal",
    "crud_matrix",
    "find_mentions",
    "propose_data_functions",
    "propose_transactions",
]
