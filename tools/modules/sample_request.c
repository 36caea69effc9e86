#include "sample_request.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* The folder's own path may be too long for a socket's address. */
static struct sockaddr_un address_in(int folder)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/sampler", folder);
    return address;
}

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

int sample_request_listen(int folder)
{
    struct sockaddr_un address = address_in(folder);
    int listener = new_socket();
    if (listener < 0 || (bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
                         listen(listener, SOMAXCONN) == 0))
        return listener;
    close(listener);
    return -1;
}

static bool send_request(int sender, int folder, const char *file, void (*finish_call)(void))
{
    struct sockaddr_un address = address_in(folder);
    struct ucred command;
    if (connect(sender, (struct sockaddr *)&address, sizeof address) != 0 ||
        getsockopt(sender, SOL_SOCKET, SO_PEERCRED, &command, &(socklen_t){sizeof command}) != 0)
        return false;
    /* Under Yama, this lets the command and its descendants trace us. Without Yama, it fails. */
    prctl(PR_SET_PTRACER, (unsigned long)command.pid);
    struct sample_request request = {.finish_call = (uintptr_t)finish_call};
    snprintf(request.file, sizeof request.file, "%s", file);
    return send(sender, &request, sizeof request, MSG_NOSIGNAL) == sizeof request;
}

int sample_request_send(const char *path, void (*finish_call)(void))
{
    const char *file = strrchr(path, '/') + 1;
    char folder_path[PATH_MAX];
    snprintf(folder_path, sizeof folder_path, "%.*s", (int)(file - path), path);
    int folder = open(folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno;
    int sender = new_socket();
    int cause = sender >= 0 && send_request(sender, folder, file, finish_call) ? 0 : errno;
    if (sender >= 0)
        close(sender);
    close(folder);
    return cause;
}
