from django.urls import path

from pokerweb.hands import views

urlpatterns = [
    path("", views.hand_list, name="hands"),
    path("download/", views.download_all, name="download-hands"),
    path("upload/", views.upload, name="upload"),
    path("upload/remove/", views.remove_uploads, name="remove-uploads"),
    path("upload/<uuid:job_id>/", views.upload_report, name="upload-report"),
    path("<int:hand_id>/", views.review, name="review"),
    path("<int:hand_id>/decisions/", views.decisions, name="decisions"),
    path("<int:hand_id>/seat/", views.change_seat, name="change-seat"),
    path("<int:hand_id>/download/", views.download, name="download-hand"),
]
