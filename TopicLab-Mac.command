#!/bin/sh
# Double-click to start TopicLab. topiclab/launcher.py does the work.
cd "$(dirname "$0")" || exit 1

# Never plain python3: on a new Mac it is too old, and asks to install Xcode's tools.
for version in 3.13 3.12 3.11; do
    for folder in "" "/Library/Frameworks/Python.framework/Versions/$version/bin/" /opt/homebrew/bin/; do
        python="${folder}python$version"
        if "$python" -m topiclab.launcher --check >/dev/null 2>&1; then
            exec "$python" -m topiclab.launcher "$@"
        fi
    done
done
echo "TopicLab needs Python 3.11, 3.12 or 3.13, and found none. Other versions will not do."
echo "Install Python 3.13, and double-click this file again, inside TopicLab's folder:"
echo "没有找到 Python 3.11、3.12 或 3.13，其他版本不能运行 TopicLab。"
echo "请安装 Python 3.13，然后在 TopicLab 的文件夹中再次双击本文件："
echo "https://www.python.org/downloads/macos/"
exit 1
