/* The kernel's GPIO character devices, played by files, so that the real lgpio runs without a Pi.
 * It is loaded with LD_PRELOAD, and gpiochip.py works the other side. In the folder $PRETEND_GPIO:
 *
 *   gpiochipN   stands for /dev/gpiochipN, and holds its label
 *   revision    stands for the board's revision in the device tree
 *   contacts    a byte for each line: 1 while its key is closed
 *   lineN       a FIFO of the line's edge events. A lock on it is the claim, so it holds across processes
 *   listening   a FIFO that gets a line's number when its edges are asked for
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINES = 28, DESCRIPTORS = 1024 };

#define BOTH_EDGES (GPIO_V2_LINE_FLAG_EDGE_RISING | GPIO_V2_LINE_FLAG_EDGE_FALLING)

static __u64 flags_of[LINES];
static unsigned char line_of[DESCRIPTORS];

static int open_ours(const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("PRETEND_GPIO"), name);
    return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC);
}

static int open_any(const char *path, int flags, va_list more) {
    if (strncmp(path, "/dev/gpiochip", strlen("/dev/gpiochip")) == 0)
        return open_ours(path + strlen("/dev/"), flags);
    if (strcmp(path, "/proc/device-tree/system/linux,revision") == 0)
        return open_ours("revision", flags);
    int creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    return syscall(SYS_openat, AT_FDCWD, path, flags, creates ? va_arg(more, int) : 0);
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int descriptor = open_any(path, flags, more);
    va_end(more);
    return descriptor;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

static int fail(int error) {
    errno = error;
    return -1;
}

static int describe_chip(int chip, struct gpiochip_info *info) {
    *info = (struct gpiochip_info){.name = "gpiochip", .lines = LINES};
    return pread(chip, info->label, sizeof info->label - 1, 0) > 0 ? 0 : fail(EIO);
}

static int claim(int chip, struct gpio_v2_line_request *request) {
    struct gpiochip_info info;
    unsigned char line = request->offsets[0];
    if (describe_chip(chip, &info) || !strstr(info.label, "pinctrl") || request->num_lines != 1 || line >= LINES)
        return fail(EINVAL);

    char name[16], stale[PIPE_BUF];
    snprintf(name, sizeof name, "line%d", line);
    int events = open_ours(name, O_RDWR | O_NONBLOCK);
    if (events < 0 || events >= DESCRIPTORS) return fail(EIO);
    if (flock(events, LOCK_EX | LOCK_NB)) {
        close(events);
        return fail(EBUSY);
    }
    while (read(events, stale, sizeof stale) > 0) {}

    request->fd = events;
    line_of[events] = line;
    flags_of[line] = request->config.flags;
    /* Without its pull-up an open key floats, so only such a line counts as listened to. */
    if ((flags_of[line] & BOTH_EDGES) == BOTH_EDGES && flags_of[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP) {
        int listening = open_ours("listening", O_RDWR);
        int told = write(listening, &line, 1);
        close(listening);
        if (told != 1) return fail(EIO);
    }
    return 0;
}

static int read_level(int line, struct gpio_v2_line_values *values) {
    char closed;
    int contacts = open_ours("contacts", O_RDONLY);
    int got = pread(contacts, &closed, 1, line);
    close(contacts);
    if (got != 1) return fail(EIO);
    values->bits = !closed && flags_of[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP;
    return 0;
}

int ioctl(int descriptor, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);

    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        return describe_chip(descriptor, argument);
    case GPIO_V2_GET_LINEINFO_IOCTL: {
        struct gpio_v2_line_info *info = argument;
        if (info->offset >= LINES) return fail(EINVAL);
        info->flags = flags_of[info->offset];
        return 0;
    }
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(descriptor, argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        return descriptor < DESCRIPTORS ? read_level(line_of[descriptor], argument) : fail(EBADF);
    default:
        return syscall(SYS_ioctl, descriptor, request, argument);
    }
}
