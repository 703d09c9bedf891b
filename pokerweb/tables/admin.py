from django.contrib import admin
from django.http import HttpRequest

from pokerweb.tables.models import BotFault


@admin.register(BotFault)
class BotFaultAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("happened", "style", "cause", "table", "hand_number")
    list_filter = ("style",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: BotFault | None = None) -> bool:
        return False
