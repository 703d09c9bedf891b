from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Has played, but not registered.")

    @property
    def display_name(self) -> str:
        return "Guest" if self.is_guest else self.username
