from django.contrib.auth.forms import UserCreationForm

from pokerweb.accounts.models import User


class RegistrationForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)
        help_texts = {"username": "Letters, digits and @ . + - _"}
