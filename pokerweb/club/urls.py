from django.urls import path

from pokerweb.club import hand_views, player_views, views

urlpatterns = [
    path("club/", views.standings, name="club"),
    path("club/tables/", views.tables, name="club-tables"),
    path("club/tables/<uuid:table_id>/", views.table, name="club-table"),
    path("club/tables/<uuid:table_id>/ledger/", views.ledger_panel, name="club-ledger"),
    path("club/tables/<uuid:table_id>/hands/", hand_views.hands, name="club-hands"),
    path("club/hands/<int:hand_id>/", hand_views.face_up, name="club-hand"),
    path("club/log/", views.log, name="club-log"),
    path("club/players/", player_views.players, name="club-players"),
    path("club/players/<int:user_id>/ban/", player_views.ban, name="club-ban"),
    path("club/players/<int:user_id>/unban/", player_views.unban, name="club-unban"),
    path(
        "club/players/<int:user_id>/password/",
        player_views.password_link,
        name="club-password-link",
    ),
    path(
        "club/password/<uidb64>/<token>/",
        player_views.NewPasswordView.as_view(),
        name="club-password",
    ),
]
