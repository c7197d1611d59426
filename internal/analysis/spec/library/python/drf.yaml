library: drf
language: python
types:
  django.http.HttpRequest: [rest_framework.request.Request]
  django.views.View: [rest_framework.views.APIView]
  rest_framework.request.Request: [rest_framework.views.APIView.request]
  rest_framework.views.APIView: ["rest_framework.{generics.*APIView,viewsets.*ViewSet}"]
  rest_framework.serializers.Serializer: ["rest_framework.serializers.{Hyperlinked,}ModelSerializer", rest_framework.views.APIView.get_serializer]
scalars: ["rest_framework.{serializers,fields}.{Integer,Float,Decimal,Boolean,Date,DateTime,Time,Duration,UUID,IPAddress,Choice,MultipleChoice}Field"]
sources:
  - {at: rest_framework.request.Request.query_params}
  - {at: rest_framework.request.Request.data, holds: data}
  - {at: "rest_framework.{views.APIView.kwargs,serializers.Serializer.initial_data}", weak: true}
  - {at: rest_framework.serializers.Serializer.validated_data, weak: true, typed: true}
neutral: ["rest_framework.{response.Response,reverse.reverse,generics.get_object_or_404}", "rest_framework.serializers.Serializer.{save,errors,instance}"]
entries:
  - {annotation: rest_framework.decorators.api_view, method: [arg0, "kw:http_method_names"], params: &request rest_framework.request.Request}
  - {annotation: "rest_framework.decorators.{action,detail_route,list_route}", path: "kw:url_path", method: "kw:methods", params: *request, rest: text}
  - {extends: rest_framework.views.APIView, methods: [get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy], params: *request}
