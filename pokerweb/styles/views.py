from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from pokerweb.styles.faces import draw_face


@cache_control(public=True, max_age=24 * 3600)
def face(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(draw_face(slug), content_type="image/svg+xml")
