from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from pokerweb.accounts.views import SignInView

admin.site.site_header = admin.site.site_title = "Pokerweb admin"
admin.site.index_title = "Opponents, faults and players"

handler500 = "pokerweb.outages.server_error"
urlpatterns = [
    path("", include("pokerweb.tables.urls")),
    path("", include("pokerweb.styles.urls")),
    path("accounts/", include("pokerweb.accounts.urls")),
    path("", include("pokerweb.hands.urls")),
    path("hands/", include("pokerweb.library.urls")),
    path("hands/", include("pokerweb.imports.urls")),
    path("hands/reads/", include("pokerweb.dossiers.urls")),
    path("hands/clones/", include("pokerweb.clones.urls")),
    path("drills/", include("pokerweb.drills.urls")),
    path("", include("pokerweb.study.urls")),
    path("study/solver/", include("pokerweb.solver.urls")),
    path("", include("pokerweb.arena.urls")),
    path("jobs/", include("pokerweb.jobs.urls")),
    path("admin/login/", SignInView.as_view()),  # which keeps a guest's hands
    path("admin/password_change/", RedirectView.as_view(pattern_name="account")),  # throttled
    path("admin/training/", include("pokerweb.training.urls")),
    path("admin/collusion/", include("pokerweb.collusion.urls")),
    path("", include("pokerweb.club.urls")),
    path("accounts/", include("pokerweb.personal.urls")),
    path("", include("pokerweb.hosting.urls")),
    path("admin/", admin.site.urls),
]
