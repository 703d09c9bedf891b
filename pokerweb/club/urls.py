from django.urls import path

from pokerweb.club import hand_views

urlpatterns = [
    path("club/hands/<int:hand_id>/", hand_views.face_up, name="club-hand"),
]
