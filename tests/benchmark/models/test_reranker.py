from benchmark.models.reranker import shared_reranker

QUESTION = "When do the bees arrive?"
PASSAGES = [
    "Bees make honey from nectar.",
    "The hives will be delivered on 4 April.",
    "The tractor needs a tyre. " * 200,
]


async def test_the_passage_that_answers_beats_one_that_shares_a_word():
    scores = await shared_reranker().score("When will the hives be here?", PASSAGES)
    assert scores.argmax() == 1


async def test_a_score_does_not_depend_on_the_other_passages():
    together = await shared_reranker().score(QUESTION, PASSAGES)
    assert together[0] == (await shared_reranker().score(QUESTION, PASSAGES[:1]))[0]
