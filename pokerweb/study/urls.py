from django.urls import path

from pokerweb.study import views

urlpatterns = [
    path("", views.calculator, name="equity"),
    path("grid/", views.range_grid, name="range-grid"),
    path("calculate/", views.calculate, name="calculate-equity"),
    path("<uuid:job_id>/", views.result, name="equity-result"),
]
