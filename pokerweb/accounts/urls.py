from django.contrib.auth.views import LogoutView
from django.urls import path

from pokerweb.accounts import views

urlpatterns = [
    path("login/", views.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("register/", views.register, name="register"),
    path("invited/<slug:token>/", views.register, name="invited"),
    path("first-admin/<slug:token>/", views.first_admin, name="first-admin"),
]
