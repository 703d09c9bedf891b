from django.urls import path

from pokerweb.study import views

urlpatterns = [
    path("equity/", views.calculator, name="equity"),
    path("equity/grid/", views.range_grid, name="range-grid"),
    path("equity/calculate/", views.calculate, name="calculate-equity"),
    path("equity/<uuid:job_id>/", views.result, name="equity-result"),
]
