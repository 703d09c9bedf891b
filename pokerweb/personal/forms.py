"""Checking either form may raise `Throttled`: a stolen cookie is no way to guess a password."""

from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest

from pokerweb.accounts.models import User
from pokerweb.accounts.throttle import trying_password


def _require_password(request: HttpRequest, user: User, password: str) -> str:
    with trying_password(request, user.username):
        if not user.check_password(password):
            raise forms.ValidationError("That is not your password.")
    return password


class PasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        self._asked_by = request, user
        del self.fields["old_password"].widget.attrs["autofocus"]
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        return _require_password(*self._asked_by, self.cleaned_data["old_password"])


class EraseForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    is_sure = forms.BooleanField(error_messages={"required": "Tick the box to confirm."})

    def __init__(self, request: HttpRequest, user: User, data: Any = None) -> None:
        super().__init__(data)
        self._request, self._user = request, user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> str:
        return _require_password(self._request, self._user, self.cleaned_data["password"])

    def clean(self) -> None:
        admins = User.objects.filter(is_superuser=True, is_active=True)
        if self._user.is_superuser and not admins.exclude(id=self._user.id).exists():
            raise forms.ValidationError("You are the only admin. Make someone else one first.")
