from django.contrib.auth.decorators import login_required
from django.db import connection, models
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import View


class Order(models.Model):
    note = models.TextField()


@login_required
def orders(req, number, column):  # route ANY orders/<int:number>/<column> login_required
    Order.objects.raw(f"select * from orders where id = {number}")
    Order.objects.raw(f"select * from orders order by {column}")  # want sql-injection
    Order.objects.extra(where=["note = '%s'" % req.GET["note"]])  # want sql-injection
    connection.cursor().execute("select * from orders where note = %s", [req.GET["note"]])
    order = Order.objects.filter(note=req.GET["note"]).first()
    HttpResponse(order.note)
    HttpResponse(format_html("<p>{}</p>", column))
    HttpResponse(column, content_type="text/plain")
    JsonResponse({"column": column})
    HttpResponse("<p>" + column)  # want xss
    return render(req, "orders.html", {"column": column})


def log_in(request):  # route ANY login
    target = request.POST.get("next")
    if url_has_allowed_host_and_scheme(target, allowed_hosts=None):
        return redirect(target)
    redirect(request.path)
    return redirect(target)  # want open-redirect


class Download(View):
    def get(self, request, size, name):  # route GET files/<int:size>/<path:name>
        open(f"/srv/{size}")
        open(f"/srv/{name}")  # want path-traversal
        return HttpResponse(open(self.request.GET["file"]).read())  # want path-traversal
