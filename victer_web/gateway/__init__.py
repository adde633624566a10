"""What Django can't do under ASGI."""
