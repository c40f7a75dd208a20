"""The Review page and the developers' suggestions."""


def row(page, name):
    return page.locator(f'#rows [data-name="{name}" i]')


def current(page):
    return page.locator("#rows [aria-current]")
