"""Stars, tags, notes and share links. Each view answers with the fragment that it changed."""

import re
import secrets
from contextlib import suppress

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from agents.errors import PokerError
from pokerweb.hands.models import Mark, StoredHand, Tag
from pokerweb.hands.reviews import ensure_review
from pokerweb.hands.views import own_hands

MAX_TAGS, MAX_TAG_LENGTH, MAX_NOTE_LENGTH = 20, 30, 10_000


def tag_name(text: str) -> str:
    return " ".join(text.lower().split()).lstrip("#")


class NoteForm(forms.Form):
    tags = forms.CharField(required=False, max_length=2_000)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)

    def clean_tags(self) -> set[str]:
        names = {tag_name(part) for part in re.split("[,;]", self.cleaned_data["tags"])} - {""}
        if len(names) > MAX_TAGS:
            raise forms.ValidationError(f"A hand may have at most {MAX_TAGS} tags.")
        if any(len(name) > MAX_TAG_LENGTH for name in names):
            raise forms.ValidationError(f"A tag may be at most {MAX_TAG_LENGTH} characters long.")
        return names


def _mark(request: HttpRequest, hand_id: int, **changes: object) -> StoredHand:
    stored = get_object_or_404(own_hands(request), id=hand_id)
    stored.mark, _ = Mark.objects.update_or_create(hand=stored, defaults=changes)
    return stored


@require_POST
def star(request: HttpRequest, hand_id: int) -> HttpResponse:
    stored = _mark(request, hand_id, starred=request.POST.get("starred") == "yes")
    return render(request, "hands/star.html", {"stored": stored})


@require_POST
def note(request: HttpRequest, hand_id: int) -> HttpResponse:
    form = NoteForm(request.POST)
    get_object_or_404(own_hands(request), id=hand_id)
    if form.is_valid():
        with transaction.atomic():
            stored = _mark(request, hand_id, note=form.cleaned_data["note"])
            stored.tags.all().delete()
            Tag.objects.bulk_create(Tag(hand=stored, name=n) for n in form.cleaned_data["tags"])
    return render(request, "hands/note_status.html", {"form": form})


@require_POST
def share(request: HttpRequest, hand_id: int) -> HttpResponse:
    stored = _mark(request, hand_id)
    if "revoke" in request.POST:
        stored = _mark(request, hand_id, share_token=None)
    elif not stored.mark.share_token:
        stored = _mark(request, hand_id, share_token=secrets.token_urlsafe(16))
        with suppress(PokerError):  # a visitor can start no job
            ensure_review(stored)
    return render(request, "hands/share.html", {"stored": stored})
