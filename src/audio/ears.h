/// How loud a sound is where the listener is, and from which side. Private to this folder.
#pragma once

#include "audio/voice.h"
#include "game/sound/emitter.h"

/// Fills in all but the sound. The gain is without any category's volume.
sp_hearing sp_hear(const sp_emitter *emitter, const sp_listener *listener);
