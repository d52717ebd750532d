/// The pattern that clouds are cut from.
#pragma once

#include "model/image.h"

/// It repeats. Red holds billows, with each level as common as any other, and green holds finer detail.
/// The caller deinits it.
sp_image sp_cloud_noise(void);
