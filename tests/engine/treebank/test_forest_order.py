from random import Random

from pcru_studio.engine.forest.packed import Forest


def test_the_order_and_the_loops_are_those_of_the_components():
    chance, with_loops = Random(0), 0
    for _ in range(500):
        size = chance.randint(1, 9)
        edges = []
        for node in range(size):
            below = range(size if chance.random() < 0.15 else node)
            tails = (chance.choices(below, k=chance.randint(0, 3) if below else 0) for _ in "abc")
            edges.append([(0, tuple(each)) for each in tails][: chance.randint(1, 3)])
        forest = Forest(edges, size - 1)
        assert forest.order == [node for group in forest.components for node in group]
        assert forest.loops == [group for group in forest.components if forest.is_loop(group)]
        with_loops += bool(forest.loops)
    assert 50 < with_loops < 450
