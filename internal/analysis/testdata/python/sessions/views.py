import os

from django.urls import path


def remember(request):
    request.session["tool"] = request.GET["tool"]


def recall(request):
    os.system(request.session.get("tool"))  # want command-injection/medium
    os.system(request.session["language"])


urlpatterns = [path("remember", remember), path("recall", recall)]
