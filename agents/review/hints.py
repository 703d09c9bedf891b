"""What to play, before anything has been played."""

from agents.review.annotation import Annotation
from agents.review.decisions import appraise, options_of, review_decision
from agents.review.grades import best_of
from agents.review.question import Question
from agents.rules.betting import CALL, Action
from agents.rules.terms import Terms
from agents.rules.view import SeatView

_TRIES = 3


def hint(view: SeatView, terms: Terms) -> tuple[Action, Annotation]:
    """Return the play that a review would name as best, and the review that it would get."""
    # These add no option to the usual ones, so the advice is mostly graded by the same solve.
    action = CALL if view.betting.street else view.betting.check_or_fold()
    for _ in range(_TRIES):  # a large raise before the flop is solved at stacks less rounded
        action = _best_beside(Question(view, action, terms, is_deep=False, seed=0))
        found = review_decision(view, action, terms)
        if not found.grade.is_error:
            break
    return action, found


def _best_beside(question: Question) -> Action:
    appraisal = appraise(question)
    options = options_of(question, appraisal)
    best = best_of(options, question.pot / question.betting.setup.big_blind)
    return appraisal.actions[options.index(best)]
