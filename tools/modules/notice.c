#include "notice.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* The end of a path has its random part. A name that starts with NUL is abstract, so it makes no file. */
static struct sockaddr_un address_of(const char *folder)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(folder), room = sizeof address.sun_path - 1;
    size_t kept = length < room ? length : room;
    memcpy(address.sun_path + 1, folder + length - kept, kept);
    return address;
}

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

int notice_listen(const char *folder)
{
    struct sockaddr_un address = address_of(folder);
    int listener = new_socket();
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) == 0)
        return listener;
    close(listener);
    return -1;
}

bool notice_receive(int listener, struct notice *notice)
{
    *notice = (struct notice){0};
    return recv(listener, notice, sizeof *notice - 1, 0) >= 0;
}

bool notice_send(const char *folder, const struct notice *notice)
{
    struct sockaddr_un address = address_of(folder);
    int sender = new_socket();
    if (sender < 0)
        return false;
    bool sent = sendto(sender, notice, sizeof *notice, 0, (struct sockaddr *)&address, sizeof address) >= 0;
    close(sender);
    return sent;
}
