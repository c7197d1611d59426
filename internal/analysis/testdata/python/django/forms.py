import os

from django import forms
from rest_framework import serializers


class PagedForm(forms.Form):
    page = forms.IntegerField()
    size = forms.IntegerField()


class PrintForm(PagedForm):
    size = forms.CharField()
    side = forms.ChoiceField(choices=[("one", "One"), ("two", "Two")])


class PrintSerializer(serializers.Serializer):
    copies = serializers.IntegerField()
    title = serializers.CharField()


def print_page(request):
    form = PrintForm(request.POST)
    if form.is_valid():
        os.system(f"lp -P {form.cleaned_data['page']} -o {form.cleaned_data.get('side')}")
        os.system("lp -o " + form.cleaned_data["size"])  # want command-injection


def print_copies(request):
    serializer = PrintSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    os.system(f"lp -n {serializer.validated_data['copies']}")
    os.system(f"lp -t {serializer.validated_data['title']}")  # want command-injection
