from django.urls import path

from pokerweb.personal import views

urlpatterns = [path("", views.account, name="account")]
