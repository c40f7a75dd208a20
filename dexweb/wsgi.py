from django.core.handlers.wsgi import WSGIHandler

from dexweb.cli import start_django

start_django()
application = WSGIHandler()
