"""What to play, before anything has been played."""

from dataclasses import replace

from agents.review.annotation import Annotation
from agents.review.decisions import appraise, before_acting, options_of, review_decision
from agents.review.grades import best_of
from agents.review.question import Question
from agents.rules.betting import Action
from agents.rules.terms import Terms
from agents.rules.view import SeatView

_TRIES = 3


def hint(view: SeatView, terms: Terms) -> tuple[Action, Annotation]:
    """Return the play that a review would name as best, and the review that it would get."""
    question = before_acting(view, terms)
    for _ in range(_TRIES):  # a large raise before the flop is solved at stacks less rounded
        question = replace(question, played=_best_beside(question))
        found = review_decision(view, question.played, terms)
        if not found.grade.is_error:
            break
    return question.played, found


def _best_beside(question: Question) -> Action:
    appraisal = appraise(question)
    options = options_of(question, appraisal)
    best = best_of(options, question.pot / question.betting.setup.big_blind)
    return appraisal.actions[options.index(best)]
