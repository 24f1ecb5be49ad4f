"""Made-up Raspberry Pis: the files and programs that the doctor reads, as on a well set-up box."""

import shutil

from companion.host.system import System

STOCK = """\
# For more options, see the documentation
#dtparam=i2c_arm=on
#dtparam=spi=on
dtparam=audio=on
camera_auto_detect=1
dtoverlay=vc4-kms-v3d
arm_64bit=1

[cm4]
otg_mode=1

[cm5]
dtoverlay=dwc2,dr_mode=host

[all]
"""
MODELS = {  # its name, revision, and the lines that steady its core clock
    "3": ("Raspberry Pi 3 Model B Plus Rev 1.3", "a020d3", "core_freq=250\n"),
    "4": ("Raspberry Pi 4 Model B Rev 1.4", "c03114", "core_freq=500\ncore_freq_min=500\n"),
    "5": ("Raspberry Pi 5 Model B Rev 1.0", "d04170", ""),
    "Zero 2": ("Raspberry Pi Zero 2 W Rev 1.0", "902120", "core_freq=250\n"),
}
BOOT = "boot/firmware/config.txt"


class Tree:
    def __init__(self, root, model):
        self.root = root
        self.python = shutil.which("true")  # every library loads
        name, revision, clock = MODELS[model]
        self.write("proc/device-tree/model", f"{name}\0")
        self.write("proc/cpuinfo", f"Revision\t: {revision}\nSerial\t\t: 10000000abcdef12\n")
        self.write("proc/sys/kernel/osrelease", "6.12.25+rpt-rpi-v8\n")
        self.write(BOOT, f"{STOCK}dtparam=spi=on\n{clock}")
        self.write("boot/config.txt", "The file has moved to /boot/firmware.\n")
        self.write("boot/firmware/cmdline.txt", "console=tty1 rootwait\n")
        self.write("dev/gpiochip0")
        self.write("dev/spidev0.0")
        self.write("sys/module/spidev/parameters/bufsiz", "4096\n")
        self.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
        self.write("etc/passwd", "root:x:0:0::/root:/bin/sh\npi:x:1000:1000::/home/pi:/bin/sh\n")
        self.write("etc/group", "audio:x:29:pi\nspi:x:989:pi\ngpio:x:986:pi\npi:x:1000:\n")
        self.log_in(1000, "29 986 989 1000")
        self.program("vcgencmd", "throttled=0x0")
        self.cards("Device")

    def system(self):
        return System(self.root, self.python)

    def write(self, path, text=""):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def remove(self, path):
        (self.root / path).unlink()

    def append(self, path, *lines):
        self.write(path, (self.root / path).read_text() + "".join(f"{line}\n" for line in lines))

    def replace(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        self.write(path, text.replace(old, new))

    def program(self, name, output):
        self.write(f"usr/bin/{name}", f"#!/bin/sh\necho '{output}'\n")
        (self.root / "usr/bin" / name).chmod(0o755)

    def log_in(self, user, groups):
        self.write("proc/self/status", f"Uid:\t{user}\t{user}\nGid:\t{user}\t{user}\nGroups:\t{groups}\n")

    def cards(self, *ids):
        shutil.rmtree(self.root / "dev/snd", ignore_errors=True)
        rows = (f" {n} [{id:<15}]: driver - A card\n      on some bus\n" for n, id in enumerate(ids))
        self.write("proc/asound/cards", "".join(rows) or "--- no soundcards ---\n")
        for number, id in enumerate(ids):
            self.write(f"dev/snd/pcmC{number}D0{'c' if id == 'Webcam' else 'p'}")

    def install(self, **facts):
        if "companion" not in (self.root / "etc/passwd").read_text():
            self.append("etc/passwd", "companion:x:900:900::/var/lib/table-companion:/usr/sbin/nologin")
            self.replace("etc/group", ":pi\n", ":pi,companion\n")
        self.write(
            "etc/polkit-1/rules.d/50-table-companion.rules", '"companion" "org.freedesktop.login1.power-off"'
        )
        unit = {
            "LoadState": "loaded",
            "ActiveState": "active",
            "UnitFileState": "enabled",
            "User": "companion",
        }
        self.program("systemctl", "\n".join(f"{name}={value}" for name, value in (unit | facts).items()))
