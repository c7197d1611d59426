from django.shortcuts import render
from django.template import loader
from django.views.generic import TemplateView


def greet(request):
    context = {"name": request.GET["name"]}
    return render(request, "shop/greet.html", context)


def loaded(request):
    return loader.get_template("shop/loaded.html").render({"name": request.GET["name"]})


class Note(TemplateView):
    template_name = "shop/note.html"

    def get_context_data(self, **kwargs):
        context = super().get_context_data(**kwargs)
        context["note"] = self.request.GET.get("note")
        return context
