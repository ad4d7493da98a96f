"""Answers to requests that are over a limit, which must cost next to nothing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    if status == 429:
        return HttpResponse(render_to_string("429.html"), status=status)
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
