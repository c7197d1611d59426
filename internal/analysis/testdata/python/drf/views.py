import os
from rest_framework.decorators import api_view
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet


@api_view(["POST"])
def clone(request):  # route POST
    os.system("git clone " + request.data["address"])  # want command-injection
    return Response(request.data)


class Reports(ViewSet):
    def list(self, request):  # route ANY
        open("/srv/" + request.query_params.get("name"))  # want path-traversal
        open("/srv/" + request.user.username)
