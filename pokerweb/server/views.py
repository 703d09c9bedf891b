from django.http import HttpRequest, HttpResponse

from pokerweb.styles.models import Style


def healthz(request: HttpRequest) -> HttpResponse:
    """The server listens only once it is ready, so what is left to check is the database."""
    Style.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
