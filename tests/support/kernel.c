/* Preloaded, this stands in for a Pi 5's kernel under the real lgpio, libgpiod and smbus2.
 * The other end of each wire is a file in $WIRES; see real_drivers.py. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((int (*)())dlsym(RTLD_NEXT, #name))
#define FAIL(code) (errno = code, -1)
#define FDS 1024
enum { OTHER, CHIP, LINE, BUS, ALARM };
static struct { int kind, number; } fds[FDS];
static __u64 claims[64]; /* each line's flags */
static int levels, changes;

static const char *wire(const char *name) {
  static __thread char path[512];
  snprintf(path, sizeof path, "%s/%s", getenv("WIRES"), name);
  return path;
}

static int chip_of(const char *path) {
  int number;
  return sscanf(path, "/dev/gpiochip%d", &number) == 1 && number >= 11 && number <= 15 ? number : 0;
}

static const char *moved(const char *path) {
  if (chip_of(path)) return "/dev/null";
  if (!strncmp(path, "/sys/class/hwmon", 16)) return wire(path + 11);
  return strncmp(path, "/proc/device-tree/", 18) ? path : wire(path + 6);
}

static int mark(int fd, int kind, int number) {
  if (fd >= 0 && fd < FDS) fds[fd].kind = kind, fds[fd].number = number;
  return fd;
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int), chip = chip_of(path);
  va_end(rest);
  if (!strcmp(path, "/dev/i2c-1")) {
    struct sockaddr_un address = {AF_UNIX};
    int fd = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    strncpy(address.sun_path, wire("i2c"), sizeof address.sun_path - 1);
    return connect(fd, (void *)&address, sizeof address) ? -1 : mark(fd, BUS, 0);
  }
  int kind = chip ? CHIP : strstr(path, "in0_lcrit_alarm") ? ALARM : OTHER;
  return mark(REAL(open64)(moved(path), flags, mode), kind, chip);
}
int open64(const char *, int, ...) __attribute__((alias("open")));
int stat(const char *path, struct stat *to) { return fstatat(AT_FDCWD, moved(path), to, 0); }
int stat64(const char *path, struct stat64 *to) { return stat(path, (void *)to); }
int __xstat(int version, const char *path, struct stat *to) { return stat(path, to); }
int lstat(const char *path, struct stat *to) {
  return fstatat(AT_FDCWD, moved(path), to, AT_SYMLINK_NOFOLLOW);
}
int __lxstat(int version, const char *path, struct stat *to) { return lstat(path, to); }

DIR *opendir(const char *path) { return ((DIR *(*)())dlsym(RTLD_NEXT, "opendir"))(moved(path)); }

/* As in sysfs, a change of the alarm is an exceptional condition, which stands until it is read. */
static int alarm_changed;
int select(int count, fd_set *in, fd_set *out, fd_set *exceptional, struct timeval *timeout) {
  char notice;
  if (!exceptional || count < 1 || fds[count - 1].kind != ALARM || !FD_ISSET(count - 1, exceptional))
    return REAL(select)(count, in, out, exceptional, timeout);
  static int notices;
  notices = notices ?: open(wire("notices"), O_RDWR);
  return alarm_changed ?: (alarm_changed = read(notices, &notice, 1));
}
ssize_t pread64(int fd, void *to, size_t size, off64_t at) {
  if (fd >= 0 && fd < FDS && fds[fd].kind == ALARM) alarm_changed = 0;
  return ((ssize_t(*)())dlsym(RTLD_NEXT, "pread64"))(fd, to, size, at);
}

char *realpath(const char *path, char *to) {
  if (!strcmp(path, "/sys/dev/char/1:3/subsystem")) return strdup("/sys/bus/gpio");
  char *whole = canonicalize_file_name(path);
  return whole && to ? strcpy(to, whole) : whole;
}

int close(int fd) {
  if (fd >= 0 && fd < FDS && fds[fd].kind == LINE) claims[fds[fd].number] = 0;
  return REAL(close)(mark(fd, OTHER, 0));
}

static int chip_call(int chip, unsigned call, void *argument) {
  if (call == GPIO_GET_CHIPINFO_IOCTL) {
    struct gpiochip_info *info = argument;
    sprintf(info->name, "gpiochip%d", chip);
    strcpy(info->label, chip == 15 ? "pinctrl-rp1" : "gpio-brcmstb@107d508500");
    return info->lines = 54, 0;
  }
  if (call == GPIO_V2_GET_LINEINFO_IOCTL) {
    struct gpio_v2_line_info *info = argument;
    strcpy(info->consumer, getenv("BUSY_WITH") ?: "");
    return info->flags = claims[info->offset] ?: GPIO_V2_LINE_FLAG_INPUT, 0;
  }
  if (call != GPIO_V2_GET_LINE_IOCTL || chip != 15) return FAIL(EINVAL);
  struct gpio_v2_line_request *request = argument;
  int line = request->offsets[0], edges = request->config.flags & GPIO_V2_LINE_FLAG_EDGE_RISING;
  if (claims[line] || line == atoi(getenv("BUSY_LINE") ?: "-1")) return FAIL(EBUSY);
  if (edges && !(request->config.flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP)) return FAIL(EINVAL);
  claims[line] = request->config.flags | GPIO_V2_LINE_FLAG_USED;
  request->fd = mark(open(edges ? wire("edges") : "/dev/null", O_RDWR), LINE, line);
  levels = levels ?: open(wire("levels"), O_RDWR);
  changes = changes ?: open(wire("changes"), O_WRONLY | O_APPEND);
  return 0;
}

static int line_call(int line, unsigned call, struct gpio_v2_line_values *values) {
  char level = 0, wanted = values->bits & 1;
  struct timespec now;
  if (pread(levels, &level, 1, line) != 1) return -1;
  if (call == GPIO_V2_LINE_GET_VALUES_IOCTL) return values->bits = level, 0;
  if (!(claims[line] & GPIO_V2_LINE_FLAG_OUTPUT)) return FAIL(EPERM);
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (level != wanted) dprintf(changes, "%ld.%09ld %d\n", now.tv_sec, now.tv_nsec, wanted);
  return pwrite(levels, &wanted, 1, line) - 1;
}

/* A packet is the address and the bytes, none for a read. An answer of 0xFF is no answer. */
static int transfer(int fd, int address, int first, const __u8 *rest, int size) {
  __u8 packet[4200] = {address, first}, answer = 0xFF;
  if (size > 0) memcpy(packet + 2, rest, size);
  if (send(fd, packet, size + 2, MSG_NOSIGNAL) > 0) TEMP_FAILURE_RETRY(recv(fd, &answer, 1, 0));
  return answer == 0xFF ? FAIL(EREMOTEIO) : answer;
}

static int bus_call(int fd, unsigned call, void *argument) {
  if (call == I2C_FUNCS) return *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL, 0;
  if (call == I2C_SLAVE) return fds[fd].number = (long)argument, 0;
  if (call == I2C_RDWR) {
    struct i2c_msg *message = ((struct i2c_rdwr_ioctl_data *)argument)->msgs;
    return transfer(fd, message->addr, message->buf[0], message->buf + 1, message->len - 1);
  }
  struct i2c_smbus_ioctl_data *smbus = argument;
  __u8 *block = smbus->data->block;
  if (smbus->read_write == I2C_SMBUS_WRITE)
    return transfer(fd, fds[fd].number, smbus->command, block + 1, block[0]);
  int status = transfer(fd, fds[fd].number, 0, NULL, -1);
  return status < 0 ? -1 : (block[0] = status, 0);
}

int ioctl(int fd, unsigned call, void *argument) {
  switch (fd >= 0 && fd < FDS ? fds[fd].kind : OTHER) {
    case CHIP: return chip_call(fds[fd].number, call, argument);
    case LINE: return line_call(fds[fd].number, call, argument);
    case BUS: return bus_call(fd, call, argument);
    default: return REAL(ioctl)(fd, call, argument);
  }
}
