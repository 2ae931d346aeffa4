from rules.engine.model import Frozen, cached_property


class Square(Frozen):
    side: int

    @cached_property
    def area(self):
        return self.side**2


def test_a_changed_copy_forgets_what_the_original_worked_out():
    square = Square(side=2)
    assert (square.area, square.but(side=3).area) == (4, 9)


def test_what_was_worked_out_is_neither_stored_nor_compared():
    square = Square(side=2)
    assert square.area == 4
    assert square.model_dump() == dict(square) == {"side": 2}
    assert square == Square(side=2)
