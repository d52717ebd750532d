"""Who is in the kit, and how a look becomes a model."""

from ..model import Model, Node
from ..palette import BLACK, CHARCOAL, CREAM, GOLD, GREEN, LEATHER, NAVY, OLIVE, PURPLE, RED, TEAL, WHITE, ink
from . import body, rig
from .clothes import OUTFITS
from .head import head
from .look import Look

PALE, FAIR, TAN, BRONZE, BROWN, DARK = map(ink, (0xf6d2b8, 0xefbf9c, 0xdda67a, 0xc48a5e, 0x9c6644, 0x7a4c34))
JET, CHESTNUT, AUBURN, BLOND, GREY = map(ink, (0x2b2426, 0x5c3c28, 0xa8502a, 0xe0b45e, 0xcfcdd0))

LOOKS = {
    "person": Look(TAN, "quiff", CHESTNUT, "jacket", 0xe2583a, 0x3d5478, shoes=TEAL),
    "pedestrian_1": Look(FAIR, "ponytail", BLOND, "tee", 0x36a69a, 0x44608c, female=True, height=1.68, shoes=RED),
    "pedestrian_2": Look(DARK, "cropped", JET, "suit", 0x66748c, 0x566278, shoes=LEATHER, accent=RED, height=1.86),
    "pedestrian_3": Look(BROWN, "afro", JET, "jacket", 0xf0b83c, 0x35405c, female=True, height=1.7, girth=1.04),
    "pedestrian_4": Look(PALE, "balding", GREY, "jumper", 0x7d9460, 0x8c7658, shoes=LEATHER, glasses="clear",
                         beard="moustache", height=1.72, girth=1.06, belly=0.04),
    "pedestrian_5": Look(PALE, "long", AUBURN, "jumper", 0xf0e2c8, 0xb8483e, "skirt", LEATHER, female=True,
                         height=1.72, girth=0.96),
    "pedestrian_6": Look(BRONZE, "short", JET, "tee", 0x5c9ad8, 0xd2bc90, "shorts", accent=GOLD, hat="cap",
                         hat_ink=RED, height=1.66, girth=0.92),
    "pedestrian_7": Look(FAIR, "bun", GREY, "jumper", 0xa078b4, 0x4e5470, "skirt", CHARCOAL, CREAM, glasses="clear",
                         female=True, height=1.58, girth=1.1, belly=0.02),
    "pedestrian_8": Look(FAIR, "short", AUBURN, "hoodie", 0x3f6ea6, 0x4a4c54, shoes=GOLD, beard="full", height=1.83,
                         girth=1.14, belly=0.03),
    "police": Look(BRONZE, "cropped", JET, "uniform", 0x6c9cd8, 0x263556, shoes=BLACK, accent=NAVY, hat="peaked_cap",
                   hat_ink=NAVY, beard="moustache", height=1.82, girth=1.05),
    "agent": Look(FAIR, "short", JET, "suit", 0x30323c, 0x2c2e36, shoes=BLACK, accent=BLACK, glasses="dark",
                  height=1.85),
    "soldier": Look(TAN, "cropped", CHESTNUT, "fatigues", 0x7c8858, 0x6c784e, "boots", CHARCOAL, ink(0x4a5438),
                    hat="helmet", hat_ink=OLIVE, height=1.82, girth=1.08),
    "gang_1": Look(FAIR, "cropped", CHESTNUT, "hoodie", 0x8654b8, 0x33363e, shoes=WHITE, hat="beanie",
                   hat_ink=PURPLE.shade(0.5), beard="full", height=1.8, girth=1.04),
    "gang_2": Look(BRONZE, "cropped", JET, "vest", 0x4fa85a, 0xb8a47c, shoes=CHARCOAL, hat="bandana", hat_ink=GREEN,
                   glasses="dark", height=1.84, girth=1.12),
    "gang_3": Look(TAN, "bob", JET, "jacket", 0xc8303c, 0x2c2e36, "boots", BLACK, CHARCOAL, female=True, height=1.73),
}


def person(look: Look) -> Model:
    torso = body.torso(look)
    dressed = (torso + OUTFITS[look.outfit](torso, look)).dimmed(0.9, 1.3, 0.8).skinned(body.TRUNK_WEIGHTS)
    limbs = body.arm(look) + body.leg(look) + body.shoe(look)
    mesh = head(look) + body.neck(look) + dressed + limbs.paired()
    if look.legwear == "skirt":
        mesh += body.skirt(look)

    scale = look.height / rig.HEIGHT
    joints = rig.joints(look.shoulder_shift, scale)
    nodes = [rig.skeleton(joints, scale), Node("Figure", mesh.scaled(scale))]
    return Model(nodes, {"Top": look.top, "Trousers": look.trousers}, joints)
