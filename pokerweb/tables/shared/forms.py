from typing import Any

from django import forms
from django.core.validators import RegexValidator

from pokerweb.accounts.models import User
from pokerweb.tables.forms import TableForm
from pokerweb.tables.shared.models import Member


class NicknameForm(forms.Form):
    """It asks nothing of someone who has an account."""

    nickname = forms.CharField(
        label="Your name",
        max_length=20,
        # Other programs could not read a hand history in which a name held a colon or a bracket.
        validators=[RegexValidator(r"^\w[\w .'-]*\Z", "Use letters, digits, spaces and . ' - _")],
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def __init__(self, *args: Any, user: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        if user and not user.is_guest:
            del self.fields["nickname"]
        elif user and (member := Member.objects.filter(user=user).first()):
            self.initial["nickname"] = member.nickname

    def clean_nickname(self) -> str:
        name = " ".join(self.cleaned_data["nickname"].split())
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(
                "That name belongs to an account. Sign in, or pick another."
            )
        return name


class SharedTableForm(NicknameForm, TableForm):
    has_empty_seats = True

    name = forms.CharField(
        label="Name of the table",
        max_length=40,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional"}),
    )
    turn_seconds = forms.TypedChoiceField(
        label="Time to act",
        choices=[(each, f"{each} seconds") for each in (10, 15, 20, 30, 45, 60, 120)],
        coerce=int,
        initial=30,
    )
    bank_seconds = forms.TypedChoiceField(
        label="Time bank",
        choices=[(0, "None"), *((each, f"{each} seconds") for each in (30, 60, 120, 300))],
        coerce=int,
        initial=60,
    )
