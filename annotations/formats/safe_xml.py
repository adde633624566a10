"""XML from other people's files."""

import io
from xml.etree import ElementTree

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from annotations.errors import UserError


def parse_xml(name: str, text: str) -> ElementTree.Element:
    """Refuses a document type, and so all entities."""
    try:
        # One can only be declared before the first element. The guarded parser is too slow for the rest.
        next(iterparse(io.StringIO(text), ("start",), forbid_dtd=True))
        return ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise UserError(f"{name} declares a document type or entities, which are not read.") from error
    except ElementTree.ParseError as error:
        raise UserError(f"{name} is not valid XML: {error}.") from error
