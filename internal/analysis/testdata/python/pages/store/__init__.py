from .db import *
from .notes import *
