from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pokerweb.accounts.first_admin import is_setup_path
from pokerweb.accounts.forms import RegistrationForm
from pokerweb.accounts.guests import sign_in, signed_in_user


class SignInView(LoginView):
    template_name = "accounts/login.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return redirect(self.get_success_url())


def register(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if user and not user.is_guest:
        return redirect("lobby")
    form = RegistrationForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/register.html", {"form": form})
    sign_in(request, form.save())
    messages.success(
        request, "Your account is ready." + (" Your hands came with you." if user else "")
    )
    return redirect("lobby")


def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    form = RegistrationForm(request.POST or None)
    with transaction.atomic():
        if not is_setup_path(request.path):
            raise Http404
        if not form.is_valid():
            return render(request, "accounts/first_admin.html", {"form": form})
        form.instance.is_staff = form.instance.is_superuser = True
        admin = form.save()
    sign_in(request, admin)
    return redirect("admin:styles_style_changelist")
