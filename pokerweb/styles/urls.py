from django.urls import path

from pokerweb.styles import views

urlpatterns = [path("faces/<slug:slug>.svg", views.face, name="face")]
