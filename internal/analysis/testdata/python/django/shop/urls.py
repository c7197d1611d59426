from django.urls import path
from . import views

urlpatterns = [path("orders/<int:number>/<column>", views.orders), path("login", views.log_in), path("files/<int:size>/<path:name>", views.Download.as_view())]
