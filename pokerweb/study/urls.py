from django.urls import path

from pokerweb.study import icm_views, race_views, views
from pokerweb.study.preflop import views as preflop_views

urlpatterns = [
    path("equity/", views.calculator, name="equity"),
    path("equity/grid/", views.range_grid, name="range-grid"),
    path("equity/calculate/", views.calculate, name="calculate-equity"),
    path("equity/<uuid:job_id>/", views.result, name="equity-result"),
    path("study/preflop/", preflop_views.page, name="preflop"),
    path("study/preflop/decision/", preflop_views.decision, name="preflop-decision"),
    path("study/preflop/solve/", preflop_views.solve, name="solve-preflop"),
    path("study/preflop/review/", preflop_views.from_review, name="preflop-of-review"),
    path("study/push-fold/", preflop_views.push_fold),
    path("study/icm/", icm_views.page, name="icm"),
    path("study/small-games/", race_views.page, name="small-games"),
    path("study/small-games/race/", race_views.start, name="start-race"),
    path("study/small-games/<uuid:job_id>/", race_views.standings, name="race-standings"),
    path("study/small-games/<uuid:job_id>/strategy/", race_views.strategy, name="race-strategy"),
]
