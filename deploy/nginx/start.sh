#!/bin/sh
# Fills in nginx.conf.in from the environment and runs nginx on it, in the foreground. Arguments go to nginx.
set -eu

sed -e "s|@DATA_DIR@|$VICTER_DATA_DIR|" \
    -e "s|@TLS_DIR@|$VICTER_TLS_DIR|" \
    -e "s|@UPSTREAM@|${VICTER_UPSTREAM:-127.0.0.1:8000}|" \
    -e "s|@HTTP_LISTEN@|${VICTER_HTTP_LISTEN:-80}|" \
    -e "s|@HTTPS_LISTEN@|${VICTER_HTTPS_LISTEN:-443}|" \
    "$(dirname "$0")/nginx.conf.in" >"$RUNTIME_DIRECTORY/nginx.conf"

exec nginx -e stderr -p "$RUNTIME_DIRECTORY" -c nginx.conf "$@"
