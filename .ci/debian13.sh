# Sourced by the judges that need Debian 13. It lives in a folder, which is kept between runs.
set -euo pipefail
cd "$(dirname "$0")/.."
debian=${XLIFE_DEBIAN:-/var/tmp/xlife-debian13}
sudo=$([ "$(id -u)" = 0 ] || echo sudo)

# Runs a command there, in a copy of the source. The mounts end with the command.
inside() {
  $sudo unshare --mount sh -ec '
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    exec chroot "$0" env -i -C /work/source HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"
  ' "$debian" "$@"
}

need_packages() {
  inside dpkg -s "$@" >/dev/null 2>&1 && return
  inside apt-get update -qq
  inside DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Fills /work/wheels with xlife and all that its tests need. The arguments are for `pip download`.
fetch_wheels() {
  rm -f "$debian"/work/wheels/xlife-*.whl
  python3 -m pip wheel -q --no-deps -w "$debian/work/wheels" "$debian/work/source"
  python3 -m pip download -qq --only-binary=:all: -d "$debian/work/wheels" "$@" \
    "$(echo "$debian"/work/wheels/xlife-*.whl)[test]"
}

# The arguments start the pip to install with. xlife may have changed under the same version.
install_wheels() {
  "$@" install -q --no-index -f /work/wheels --force-reinstall --no-deps xlife
  "$@" install -q --no-index -f /work/wheels --no-compile "xlife[test]"
}

# Calls the function of that name, unless it has been called for this very package before.
if_xlife_changed() {
  local checksum stamp="$debian/work/$1.sha256"
  checksum=$(cd "$debian/work/source" && find pyproject.toml xlife -type f -exec sha256sum {} + | sort)
  [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$checksum" ] && return
  "$1"
  echo "$checksum" >"$stamp"
}

if [ ! -d "$debian/work" ]; then
  [ -x /usr/sbin/debootstrap ] || { $sudo apt-get update -qq && $sudo apt-get install -y -qq debootstrap; }
  $sudo debootstrap --variant=minbase trixie "$debian" >/dev/null
  $sudo install -d -o "$(id -u)" "$debian/work"
fi
$sudo rm -rf "$debian/work/source"
mkdir "$debian/work/source"
git ls-files -z --cached --others --exclude-standard |
  tar -c --null --ignore-failed-read -T - | tar -x -C "$debian/work/source"
