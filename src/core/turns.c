#include "core/turns.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void sp_turn_take(void)
{
    pthread_mutex_lock(&lock);
}

void sp_turn_end(void)
{
    pthread_mutex_unlock(&lock);
}
