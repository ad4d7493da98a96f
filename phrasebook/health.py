"""What a monitor or a load balancer asks."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache

from phrasebook.models import Collection


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Healthy means that readers are served, for which Redis is not needed."""
    try:
        Collection.objects.exists()
    except Error:
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


urlpatterns = [path("health", health, name="health"), path("health/", health)]
