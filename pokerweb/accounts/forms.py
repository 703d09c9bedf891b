from typing import Any

from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from pokerweb.accounts.models import User
from pokerweb.accounts.throttle import trying_password


class RegistrationForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)
        help_texts = {"username": "Letters, digits and @ . + - _"}


class SignInForm(AuthenticationForm):
    """Checking it may raise `Throttled`."""

    def clean(self) -> dict[str, Any]:
        if self.errors:  # no password is tried
            return self.cleaned_data
        assert self.request is not None
        with trying_password(self.request, self.cleaned_data["username"]):
            return super().clean()
