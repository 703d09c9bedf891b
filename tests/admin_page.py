import re


def create_admin(page, site):
    page.goto(re.search(r"/accounts/first-admin/\w+/", site.log.read_text())[0])
    page.get_by_label("Username").fill("admin")
    for field in page.locator("[type=password]").all():
        field.fill("a long password")
    page.get_by_role("button", name="Create admin").click()
