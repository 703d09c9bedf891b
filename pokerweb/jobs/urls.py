from django.urls import path

from pokerweb.jobs import views

urlpatterns = [path("<uuid:job_id>/cancel/", views.cancel, name="cancel-job")]
