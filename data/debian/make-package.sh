#!/usr/bin/env bash
# Usage: make-package.sh BUILD. Packs a build that was configured with --prefix=/usr into a .deb inside it.
# Debian's own triggers refresh the schema, icon and MIME caches, so the package needs no scripts.
set -euo pipefail
umask 022

here=$(dirname "$(realpath "$0")")
cd "$1"
root=$PWD/debian/carom

rm -rf debian
meson install --quiet --destdir "$root"
install -D --mode 644 "$here/../../LICENSE" "$root/usr/share/doc/carom/copyright"
gzip --best --no-name "$root"/usr/share/man/man1/*.1
size=$(du --summarize --block-size=1K --apparent-size "$root" | cut --fields 1)

version=$(sed --quiet 's/^#define PACKAGE_VERSION "\(.*\)"/\1/p' config.h)
install --directory "$root/DEBIAN"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
echo "libcarom-1 0 carom (>= $version)" >"$root/DEBIAN/shlibs"

# dpkg-shlibdeps insists on a source package's control file.
printf 'Source: carom\n\nPackage: carom\nArchitecture: any\n' >debian/control
libraries=$(dpkg-shlibdeps -O -xcarom "$root"/usr/bin/* "$root"/usr/lib/*/libcarom-1.so.0)

control=$(<"$here/control.in")
control=${control/@version@/"$version"}
control=${control/@architecture@/"$(dpkg --print-architecture)"}
control=${control/@maintainer@/"${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>"}
control=${control/@size@/"$size"}
control=${control/@libraries@/"${libraries#shlibs:Depends=}"}
echo "$control" >"$root/DEBIAN/control"

dpkg-deb --root-owner-group --build "$root" "$PWD"
