"""“Show the code” on the Blackboard's cards."""

from qworkshop.site.listings import listings
from qworkshop.stations.blackboard.model.contents import CONTENTS


def test_every_card_names_code_that_the_textbook_has():
    assert {entry.code for entry in CONTENTS.values()} - {""} <= set(listings())
