from typing import Any

from django import forms
from django.utils.text import Truncator

from pokerweb.accounts.models import User
from pokerweb.collusion.sources import IMPORTED, SHARED, choices


class HandsForm(forms.Form):
    def __init__(self, admin: User, *args: Any) -> None:
        super().__init__(*args)
        self._labels = {}
        for source, heading in ((SHARED, "Shared tables"), (IMPORTED, "Your imports")):
            found = choices(source, admin)
            self._labels[source] = {key: label for key, label, _ in found}
            self.fields[source] = forms.MultipleChoiceField(
                choices=[
                    (key, f"{label} ({count:,} hand{'s' * (count != 1)})")
                    for key, label, count in found
                ],
                label=heading,
                required=False,
                widget=forms.CheckboxSelectMultiple,
                error_messages={"invalid_choice": "One of those is no longer there."},
            )

    @property
    def has_choices(self) -> bool:
        return any(self._labels.values())

    @property
    def title(self) -> str:
        chosen = self.cleaned_data.items()
        labels = [self._labels[source][key] for source, keys in chosen for key in keys]
        return Truncator("; ".join(labels)).chars(150)[:200]

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Choose at least one table or import.")
